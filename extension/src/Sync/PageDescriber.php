<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Sync;

use MediaWiki\Cache\LinkBatchFactory;
use MediaWiki\Category\TrackingCategories;
use MediaWiki\Extension\Footpath\Related\Choices;
use MediaWiki\Language\Language;
use MediaWiki\Linker\LinkTarget;
use MediaWiki\Page\ParserOutputAccess;
use MediaWiki\Page\RedirectLookup;
use MediaWiki\Parser\ParserOptions;
use MediaWiki\Parser\ParserOutput;
use MediaWiki\Parser\ParserOutputLinkTypes;
use MediaWiki\Revision\RevisionLookup;
use MediaWiki\Revision\RevisionRecord;
use MediaWiki\Title\Title;
use MediaWiki\Title\TitleFormatter;
use Psr\Log\LoggerInterface;
use Throwable;
use Wikimedia\Rdbms\DBError;
use Wikimedia\Rdbms\IDBAccessObject;
use Wikimedia\RequestTimeout\TimeoutException;

/** A page as a reader without an account gets it, in the form that `footpathpages` gives. */
class PageDescriber {

	/** @var string[]|null */
	private ?array $trackingNames = null;

	public function __construct(
		private readonly ParserOutputAccess $renderings,
		private readonly RevisionLookup $revisions,
		private readonly RedirectLookup $redirects,
		private readonly LinkBatchFactory $linkBatches,
		private readonly TitleFormatter $titles,
		private readonly TrackingCategories $tracking,
		private readonly Language $wikiLanguage,
		private readonly LoggerInterface $logger
	) {
	}

	public function describe( CataloguePage $page ): array {
		$title = $page->title;
		$target = $title->isRedirect() ? $this->redirects->getRedirectTarget( $title ) : null;
		$rendered = $title->isRedirect() ? null : $this->renderSafely( $title );
		$output = $rendered ?? new ParserOutput( '' );
		$choices = Choices::in( $output );
		$language = $title->getPageLanguage();
		$categories = array_map( static fn ( string $name ) => strtr( $name, '_', ' ' ), $output->getCategoryNames() );
		return $page->summary() + [
			'revision' => $title->getLatestRevID(),
			'redirect' => $target ? $this->titles->getPrefixedText( $target ) : '',
			'html' => $output->getContentHolderText(),
			'categories' => $categories,
			'tracked' => $categories ? array_values( array_intersect( $categories, $this->trackingNames() ) ) : [],
			'templates' => array_map(
				$this->titles->getPrefixedText( ... ),
				array_column( $output->getLinkList( ParserOutputLinkTypes::TEMPLATE ), 'link' )
			),
			'language' => $language->equals( $this->wikiLanguage ) ? '' : $language->getCode(),
			'disambiguation' => $output->getPageProperty( 'disambiguation' ) !== null,
			'hidden' => $title->inNamespace( NS_CATEGORY ) && $output->getPageProperty( 'hiddencat' ) !== null,
			'pins' => $choices->pins,
			'vetoes' => $choices->vetoes,
			'boxOff' => $choices->boxOff,
		];
	}

	/** @return string[] The categories that the software fills, most of which have no page to call them hidden */
	private function trackingNames(): array {
		return $this->trackingNames ??= array_map(
			static fn ( LinkTarget $category ) => $category->getText(),
			array_merge( ...array_column( $this->tracking->getTrackingCategories(), 'cats' ) )
		);
	}

	/** One page that breaks the parser must not hold up the others for ever. Passing troubles are left to a retry. */
	private function renderSafely( Title $title ): ?ParserOutput {
		try {
			return $this->render( $title );
		} catch ( DBError | TimeoutException $trouble ) {
			throw $trouble;
		} catch ( Throwable $error ) {
			$this->logger->warning( 'Cannot render page {id}', [ 'id' => $title->getId(), 'exception' => $error ] );
			return null;
		}
	}

	private function render( Title $title ): ?ParserOutput {
		$revision = $this->revisions->getRevisionById( $title->getLatestRevID(), IDBAccessObject::READ_LATEST );
		if ( !$revision || $revision->isDeleted( RevisionRecord::DELETED_TEXT ) ) {
			return null;
		}
		$page = $title->toPageRecord( IDBAccessObject::READ_LATEST );
		$options = ParserOptions::newFromAnon();
		$output = $this->renderings->getCachedParserOutput( $page, $options, $revision );
		if ( !$output || $this->usesOutdatedTemplate( $output ) ) {
			$status = $this->renderings
				->getParserOutput( $page, $options, $revision, ParserOutputAccess::OPT_FORCE_PARSE );
			$output = $status->isOK() ? $status->getValue() : null;
		}
		return $output?->runOutputPipeline(
			$options,
			[ 'allowTOC' => false, 'enableSectionEditLinks' => false, 'unwrap' => true ]
		);
	}

	/** The parser cache learns of a template's change only from a job, and the old text may be suppressed by then. */
	private function usesOutdatedTemplate( ParserOutput $output ): bool {
		$templates = $output->getLinkList( ParserOutputLinkTypes::TEMPLATE );
		$this->linkBatches->newLinkBatch( array_column( $templates, 'link' ) )->setCaller( __METHOD__ )->execute();
		foreach ( $templates as [ 'link' => $link, 'revid' => $revision ] ) {
			if ( Title::newFromLinkTarget( $link )->getLatestRevID() !== (int)$revision ) {
				return true;
			}
		}
		return false;
	}
}
