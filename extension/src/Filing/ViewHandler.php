<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Filing;

use MediaWiki\Extension\Footpath\ArticleView;
use MediaWiki\Extension\Footpath\BelowArticleHandler;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Extension\Footpath\Settings;
use MediaWiki\Html\Html;
use MediaWiki\MediaWikiServices;
use MediaWiki\Output\Hook\OutputPageCheckLastModifiedHook;
use MediaWiki\Page\Hook\ArticleViewFooterHook;
use MediaWiki\Preferences\Hook\GetPreferencesHook;
use MediaWiki\Title\Title;
use MediaWiki\User\Options\UserOptionsLookup;
use MediaWiki\User\User;
use Skin;

/** Puts a page's suggestions under it, for the editors who opted in. Their pages are in no shared cache. */
class ViewHandler extends BelowArticleHandler implements
	ArticleViewFooterHook,
	GetPreferencesHook,
	OutputPageCheckLastModifiedHook
{

	private const PREFERENCE = 'footpath-filing';
	private const PANEL = 'footpath-filing';

	public function __construct(
		private readonly Settings $settings,
		private readonly Tables $tables,
		private readonly UserOptionsLookup $preferences
	) {
	}

	/** @inheritDoc */
	public function onGetPreferences( $user, &$preferences ): void {
		$preferences[self::PREFERENCE] = [
			'type' => 'toggle',
			'section' => 'editing/advancedediting',
			'label-message' => 'footpath-filing-preference',
			'help-message' => 'footpath-filing-preference-help',
		];
	}

	/**
	 * A suggestion comes and goes without touching its page.
	 *
	 * @inheritDoc
	 */
	public function onOutputPageCheckLastModified( &$modifiedTimes, $out ): void {
		if ( $this->isWanted( $out->getUser(), $out->getTitle() ) ) {
			$modifiedTimes[self::PANEL] = wfTimestampNow();
		}
	}

	/** @inheritDoc */
	public function onArticleViewFooter( $article, $patrolFooterShown ): void {
		$context = $article->getContext();
		$page = $article->getTitle();
		if ( !$this->isWanted( $context->getUser(), $page ) || !ArticleView::isOfLatestText( $context ) ) {
			return;
		}
		// Fetched here so that everyone else's views are spared building them.
		$services = MediaWikiServices::getInstance();
		$suggestion = $services->getService( 'Footpath.Suggestions' )->open( $page->getId() );
		if ( !$suggestion || !$context->getAuthority()->probablyCan( 'edit', $page ) ) {
			return;
		}
		$forms = new FormRenderer( $context, $services->getLinkRenderer() );
		$language = $context->getLanguage();
		$heading = $context->msg( 'footpath-filing-heading' )->parse();
		$out = $context->getOutput();
		$out->getMetadata()->setPreventClickjacking( true );
		$out->addModuleStyles( 'ext.footpath.filing.styles' );
		$out->addModules( 'ext.footpath.filing' );
		$out->setProperty( self::PANEL, Html::rawElement(
			'section',
			[
				'class' => 'footpath-filing-panel noprint',
				'lang' => $language->getHtmlCode(),
				'dir' => $language->getDir(),
			],
			Html::rawElement( 'h2', [ 'id' => 'footpath-filing-heading' ], $heading )
				. $forms->form( $page->getId(), '', $forms->choices( $suggestion ) )
		) );
	}

	protected function html( Skin $skin ): string {
		return $skin->getOutput()->getProperty( self::PANEL ) ?? '';
	}

	private function isWanted( User $user, ?Title $page ): bool {
		return $user->isNamed()
			&& $this->preferences->getBoolOption( $user, self::PREFERENCE )
			&& $page?->inNamespaces( $this->settings->catalogued )
			&& $this->tables->exist();
	}
}
