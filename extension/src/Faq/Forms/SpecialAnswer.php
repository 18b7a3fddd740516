<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\Forms;

use MediaWiki\Extension\Footpath\Faq\Index\Markup;
use MediaWiki\Extension\Footpath\Faq\Kind;
use MediaWiki\Extension\Footpath\Faq\View\BodyLookup;
use MediaWiki\Extension\Footpath\Faq\View\Contribution;
use MediaWiki\Extension\Footpath\Faq\View\ContributionLookup;
use MediaWiki\Extension\Footpath\Faq\View\DiscussionLookup;
use MediaWiki\Extension\Footpath\Faq\View\Passage;
use MediaWiki\Extension\Footpath\Pseudonyms\Poster;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Html\Html;
use MediaWiki\HTMLForm\HTMLForm;
use MediaWiki\Page\RedirectLookup;
use MediaWiki\Status\Status;
use MediaWiki\Title\Title;

/** Writes an answer, an elaboration or a rebuttal. */
class SpecialAnswer extends PostingPage {

	private Kind $kind;
	private ?Contribution $target;
	/** @var Contribution[] From the target up to its question */
	private array $path = [];

	public function __construct(
		Poster $poster,
		private readonly Settings $settings,
		private readonly Naming $naming,
		private readonly ContributionLookup $contributions,
		private readonly BodyLookup $bodies,
		private readonly RedirectLookup $redirects
	) {
		parent::__construct( 'Answer', $poster );
	}

	/** @inheritDoc */
	protected function beforeExecute( $subPage ): bool {
		$kind = Kind::tryFrom( $this->getRequest()->getText( 'kind' ) );
		$this->kind = $kind && $kind !== Kind::Question ? $kind : Kind::Answer;
		$this->target = $this->targetCalled( $this->getRequest()->getText( 'target' ) );
		$this->path = $this->target ? $this->contributions->pathFrom( $this->getAuthority(), $this->target ) : [];
		return true;
	}

	protected function getFormFields(): array {
		$kind = $this->kind->value;
		$target = $this->target
			? [ 'type' => 'hidden', 'default' => $this->target->title->getPrefixedText() ]
			: [ 'type' => 'text', 'label-message' => 'footpath-answer-target', 'required' => true ];
		$optional = static fn ( string $name, string $type ) => [
			'type' => $type,
			'name' => $name,
			'rows' => 2,
			'label-message' => "footpath-answer-$name",
			'help-message' => "footpath-answer-$name-help",
		];
		return [
			'target' => [ 'name' => 'target' ] + $target,
			'text' => [
				'type' => 'textarea',
				'name' => 'text',
				'rows' => 10,
				'label-message' => "footpath-answer-text-$kind",
				'help-message' => $this->msg( 'footpath-answer-text-help' )->numParams( $this->settings->answerLinks ),
			],
			...( $this->kind === Kind::Answer
				? [ 'source' => $optional( 'source', 'text' ), 'also' => $optional( 'also', 'textarea' ) ]
				: [] ),
		] + $this->poster->fields( $this->getContext(), $this->threadId(), $this->kind === Kind::Rebuttal );
	}

	protected function alterForm( HTMLForm $form ): void {
		parent::alterForm( $form );
		$kind = $this->kind->value;
		$this->getOutput()->setPageTitleMsg( $this->msg( "footpath-answer-title-$kind" ) );
		$form->addHiddenField( 'kind', $kind );
		$form->setSubmitTextMsg( "footpath-answer-submit-$kind" );
		if ( $this->target ) {
			$passage = new Passage( $this->target->page );
			$body = $this->bodies->of( [ $passage ] )[$passage->key()];
			$body->addModulesTo( $this->getOutput() );
			$title = $this->target->title;
			$name = Html::element( 'bdi', [], $title->getText() );
			$link = Html::rawElement( 'a', [ 'href' => $title->getLocalURL() ], $name );
			$form->addPreHtml(
				"<div class=\"footpath-quoted\"><strong>$link</strong>"
					. "<div class=\"mw-parser-output\">$body->html</div></div>"
			);
		}
	}

	public function onSubmit( array $data ): Status {
		$targets = [];
		$others = preg_split( '/\s*\n\s*/', trim( $data['also'] ?? '' ), flags: PREG_SPLIT_NO_EMPTY );
		if ( count( $others ) >= Markup::MAX_TARGETS ) {
			return Status::newFatal( 'footpath-answer-too-many', Markup::MAX_TARGETS );
		}
		foreach ( [ $this->getRequest()->getText( 'target' ), ...$others ] as $name ) {
			$target = $this->targetCalled( $name );
			if ( !$target ) {
				$problem = $this->kind === Kind::Answer ? 'no-question' : 'no-target';
				return Status::newFatal( $this->msg( "footpath-answer-$problem" )->plaintextParams( $name ) );
			}
			$targets[$target->id] = $target->title;
		}
		$markup = Markup::call( Markup::functionOf( $this->kind ), ...$targets );
		$name = trim( $data['source'] ?? '' );
		if ( $name !== '' ) {
			$source = $this->sourceCalled( $name );
			if ( !$source ) {
				return Status::newFatal( $this->msg( 'footpath-answer-no-source' )->plaintextParams( $name ) );
			}
			$markup .= Markup::call( Markup::SOURCE, $source );
		} elseif ( trim( $data['text'] ) === '' ) {
			return Status::newFatal( 'footpath-answer-empty' );
		}
		$title = $this->naming->response( $this->settings->answerNamespace, end( $this->path )->title, $this->kind );
		$host = $this->path[min( count( $this->path ), DiscussionLookup::MAX_DEPTH ) - 1]->title;
		$destination = static fn ( int $id ) => $host->createFragmentTarget( Contribution::anchor( $id ) );
		// The markup comes first, where an unclosed tag in the text cannot swallow it.
		return $this->create( $title, "$markup\n{$data['text']}", $data, $this->threadId(), $destination );
	}

	protected function summary(): string {
		return $this->msg( "footpath-answer-edit-{$this->kind->value}" )->inContentLanguage()->text();
	}

	private function threadId(): int {
		return $this->path ? end( $this->path )->id : 0;
	}

	private function targetCalled( string $name ): ?Contribution {
		$title = Title::newFromText( $name, $this->settings->questionNamespace );
		if ( !$title?->canExist() || !$title->exists() ) {
			$title = $this->naming->question( $name )->getValue();
		}
		$page = $this->followed( $title );
		$target = $page ? $this->contributions->one( $this->getAuthority(), $page->getId() ) : null;
		return $this->kind !== Kind::Answer || $target?->kind === Kind::Question ? $target : null;
	}

	private function sourceCalled( string $name ): ?Title {
		$page = $this->followed( Title::newFromText( $name ) );
		if ( !$page?->hasFragment() ) {
			return $page;
		}
		$passage = new Passage( $page->toPageRecord(), $page->getFragment() );
		return $this->bodies->of( [ $passage ] )[$passage->key()]->html === '' ? null : $page;
	}

	/** @return ?Title The page after any redirect, if the reader may read both */
	private function followed( ?Title $title ): ?Title {
		$readable = fn ( ?Title $page ) =>
			$page?->canExist() && $page->exists() && $this->getAuthority()->definitelyCan( 'read', $page );
		if ( $readable( $title ) && $title->isRedirect() ) {
			$target = Title::castFromLinkTarget( $this->redirects->getRedirectTarget( $title ) );
			$title = $title->hasFragment() ? $target?->createFragmentTarget( $title->getFragment() ) : $target;
		}
		return $readable( $title ) && !$title->isRedirect() ? $title : null;
	}
}
